//! Format 1. Its blocks are those of today's format, one to a part, but its head is a fixed sequence of fields.

use super::bytes::Reader;
use super::head::{Head, Layout};
use super::part::Kind;
use super::table::Directory;
use crate::analysis::Analyser;

pub fn read_head(head: &mut Head, mut reader: Reader) -> Option<()> {
    head.papers = reader.number()?;
    head.analyser = Analyser { version: 1, stemming: reader.byte()? != 0, ..Analyser::default() }.into();
    head.records_per_block = reader.number().filter(|&records| records > 0)?;
    let has_map = reader.byte()? != 0;
    head.columns = reader.texts()?;
    head.info = reader.string()?;
    for table in [Kind::Words, Kind::Pairs, Kind::Prefixes, Kind::Positions, Kind::Ids] {
        head.layouts[table as usize] = Layout::of_table(Directory::read(&mut reader)?);
    }
    head.dictionary = reader.0.to_vec();
    let records = head.papers.div_ceil(head.records_per_block) as usize;
    for (kind, blocks) in
        [(Kind::Records, records), (Kind::Column, head.columns.len()), (Kind::Spelling, 2), (Kind::Map, has_map.into())]
    {
        head.layouts[kind as usize] = Layout::of_blocks(blocks);
    }
    Some(())
}
