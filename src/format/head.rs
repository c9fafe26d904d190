//! The one part that every query needs: the index's settings, and which part holds what.
//!
//! The part is the build's salt (u32le) followed by the usual envelope.

use super::MOST_PAPERS;
use super::bytes::{Reader, Write};
use super::part::{self, Kind};
use super::table::Directory;
use crate::analysis::Analyser;

pub const HEAD: &str = "head";

#[derive(Debug, PartialEq)]
pub struct Head {
    /// Ties every part's checksum to this build.
    pub salt: u32,
    pub papers: u32,
    pub analyser: Analyser,
    pub records_per_block: u32,
    pub has_map: bool,
    /// The field of each column part, in order.
    pub columns: Vec<String>,
    /// JSON for the page: the collection's name, fields and display settings.
    pub info: String,
    /// One for each table, in the order of [`Kind`].
    pub directories: Vec<Directory>,
    /// Common text, after which every record block is compressed.
    pub dictionary: Vec<u8>,
}

impl Head {
    pub fn write(&self) -> Vec<Vec<u8>> {
        let mut settings = Vec::new();
        settings.number(self.papers);
        settings.push(self.analyser.stemming.into());
        settings.number(self.records_per_block);
        settings.push(self.has_map.into());
        settings.texts(&self.columns);
        settings.text(&self.info);
        let mut directories = Vec::new();
        self.directories.iter().for_each(|directory| directory.write(&mut directories));
        vec![settings, directories, self.dictionary.clone()]
    }

    pub fn seal(salt: u32, compressed: &[u8]) -> Vec<u8> {
        [salt.to_le_bytes().to_vec(), part::seal(salt, HEAD, compressed)].concat()
    }

    pub fn read(part: &[u8]) -> Option<Self> {
        let mut reader = Reader(part);
        let salt = u32::from_le_bytes(reader.array()?);
        let body = part::open(salt, HEAD, reader.0, &[])?;
        let mut reader = Reader(&body);
        let mut head = Self {
            salt,
            papers: reader.number().filter(|&papers| papers <= MOST_PAPERS)?,
            analyser: Analyser { stemming: reader.byte()? != 0 },
            records_per_block: reader.number().filter(|&records| records > 0)?,
            has_map: reader.byte()? != 0,
            columns: reader.texts()?,
            info: reader.string()?,
            directories: Vec::new(),
            dictionary: Vec::new(),
        };
        for _ in 0..Kind::TABLES {
            head.directories.push(Directory::read(&mut reader)?);
        }
        head.dictionary = reader.0.to_vec();
        Some(head)
    }

    /// How many parts of a kind the index has.
    pub fn count(&self, kind: Kind) -> usize {
        match kind {
            Kind::Records => self.papers.div_ceil(self.records_per_block) as usize,
            Kind::Column => self.columns.len(),
            Kind::Spelling => super::spelling::TIERS,
            Kind::Map => self.has_map.into(),
            table => self.directory(table).shards(),
        }
    }

    pub fn directory(&self, table: Kind) -> &Directory {
        &self.directories[table as usize]
    }
}
