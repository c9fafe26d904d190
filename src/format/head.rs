//! The one part that every query needs: the index's settings, and which part holds what.
//!
//! The part is the salt (u32le) followed by the usual envelope. Its body is a run of sections, each a tag and a byte
//! string. A reader passes over a tag that it does not know, and over whatever follows the fields that it knows of a
//! section, so an addition is no new format.
//!
//! | tag | fields |
//! | --- | --- |
//! | `S` | papers, records to a block, the columns' names, `info`, the absent scripts |
//! | `A` | the analyser |
//! | `D` | the compression dictionary |
//! | a kind's letter | blocks, blocks to a part, a part's mean size, the directory, the digest |

use std::sync::Arc;

use super::bytes::{Reader, Write, hash, push_number};
use super::part::{self, Kind};
use super::table::Directory;
use super::{MOST_PAPERS, analyser, format1};
use crate::analysis::{Analyser, KNOWS_OLDER};

pub const HEAD: &str = "head";
const EXTENSION: &str = ".bin";

/// How the blocks of one kind lie in parts.
#[derive(Debug, PartialEq)]
pub struct Layout {
    pub blocks: usize,
    /// More than one where the site would otherwise have too many files.
    pub per_part: usize,
    /// The mean size of a part in bytes, by which fetching ahead keeps to its budget.
    pub part_size: usize,
    /// Where each block begins, if the kind is a table.
    pub directory: Directory,
    /// A part's checksum outlives an edit of other papers, so only this tells one build's parts from another's. Formats 1
    /// and 2 have none.
    pub digest: Option<u32>,
}

impl Default for Layout {
    fn default() -> Self {
        Self::of_blocks(0)
    }
}

impl Layout {
    pub fn of_blocks(blocks: usize) -> Self {
        Self { blocks, per_part: 1, part_size: 0, directory: Directory::default(), digest: None }
    }

    pub fn of_table(directory: Directory) -> Self {
        Self { blocks: directory.shards(), directory, ..Self::default() }
    }

    pub fn parts(&self) -> usize {
        self.blocks.div_ceil(self.per_part)
    }
}

#[derive(Debug, Default)]
pub struct Head {
    pub version: u32,
    /// Ties every part's checksum to this collection.
    pub salt: u32,
    pub papers: u32,
    pub analyser: Arc<Analyser>,
    pub records_per_block: u32,
    /// The field of each column, in order.
    pub columns: Vec<String>,
    /// JSON for the page: the collection's name, fields and display settings.
    pub info: String,
    /// The scripts in which no paper is written, as [`script_bit`](crate::analysis::script_bit) has them.
    pub absent_scripts: u32,
    /// One for each [`Kind`]. A kind that the index lacks has no blocks.
    pub layouts: [Layout; Kind::ALL.len()],
    /// Common text, after which every record block is compressed.
    pub dictionary: Vec<u8>,
}

impl Head {
    pub fn write(&self) -> Vec<Vec<u8>> {
        let tagged = |tag: u8, content: &[u8]| {
            let mut section = vec![tag];
            section.bytes(content);
            section
        };
        let (mut settings, mut layouts) = (Vec::new(), Vec::new());
        settings.number(self.papers);
        settings.number(self.records_per_block);
        settings.texts(&self.columns);
        settings.text(&self.info);
        settings.number(self.absent_scripts);
        for (kind, layout) in Kind::ALL.into_iter().zip(&self.layouts).filter(|(_, layout)| layout.blocks > 0) {
            let mut content = Vec::new();
            [layout.blocks, layout.per_part, layout.part_size].into_iter().for_each(|number| content.count(number));
            layout.directory.write(&mut content);
            layout.digest.into_iter().for_each(|digest| content.number(digest));
            layouts.extend(tagged(kind.letter(), &content));
        }
        let analyser = tagged(b'A', &analyser::write(&self.analyser));
        vec![[tagged(b'S', &settings), analyser].concat(), layouts, tagged(b'D', &self.dictionary)]
    }

    pub fn seal(salt: u32, compressed: &[u8]) -> Vec<u8> {
        [salt.to_le_bytes().to_vec(), part::seal(hash(salt, HEAD.as_bytes()), compressed)].concat()
    }

    pub fn read(version: u32, part: &[u8]) -> Option<Self> {
        let mut reader = Reader(part);
        let mut head = Self { version, salt: u32::from_le_bytes(reader.array()?), ..Self::default() };
        let body = part::inflate(part::unseal(hash(head.salt, HEAD.as_bytes()), reader.0)?, &[])?;
        let mut reader = Reader(&body);
        if head.is_format_1() {
            format1::read_head(&mut head, reader)?;
        } else {
            while let Some(tag) = reader.byte() {
                head.read_section(tag, Reader(reader.bytes()?))?;
            }
        }
        (head.papers <= MOST_PAPERS && head.records_per_block > 0).then_some(head)
    }

    fn read_section(&mut self, tag: u8, mut reader: Reader) -> Option<()> {
        if tag == b'S' {
            self.papers = reader.number()?;
            self.records_per_block = reader.number()?;
            self.columns = reader.texts()?;
            self.info = reader.string()?;
            self.absent_scripts = reader.number().unwrap_or(0);
        } else if tag == b'A' {
            self.analyser = Arc::new(analyser::read(reader)?);
        } else if tag == b'D' {
            self.dictionary = reader.0.to_vec();
        } else if let Some(kind) = Kind::of_letter(tag) {
            self.layouts[kind as usize] = Layout {
                blocks: reader.count().filter(|&blocks| blocks <= MOST_PAPERS as usize)?,
                per_part: reader.count().filter(|&blocks| blocks > 0)?,
                part_size: reader.count()?,
                directory: Directory::read(&mut reader)?,
                digest: reader.number(),
            };
        }
        Some(())
    }

    #[inline(always)]
    pub fn is_format_1(&self) -> bool {
        KNOWS_OLDER && self.version == 1
    }

    pub fn layout(&self, kind: Kind) -> &Layout {
        &self.layouts[kind as usize]
    }

    pub fn directory(&self, table: Kind) -> &Directory {
        &self.layout(table).directory
    }

    pub fn part_name(&self, kind: Kind, number: usize) -> String {
        let mut name = String::from(char::from(kind.letter()));
        push_number(&mut name, number as u32);
        name + if self.is_format_1() { "" } else { EXTENSION }
    }

    /// What a part's checksum starts from. A table's part is known by its first key and not by its number, so that a
    /// new shard before it leaves its bytes as they are.
    pub fn seed(&self, kind: Kind, number: usize) -> u32 {
        let layout = self.layout(kind);
        match layout.directory.start(number * layout.per_part).filter(|_| !self.is_format_1()) {
            Some(key) => hash(hash(self.salt, &[kind.letter()]), key.as_bytes()),
            None => hash(self.salt, self.part_name(kind, number).as_bytes()),
        }
    }
}
