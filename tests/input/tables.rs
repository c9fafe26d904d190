use std::io::{Cursor, Write};

use crate::support::{assert_says, read, read_with, refusal};
use serde_json::json;

const CSV: &str = "Title,Authors,Abstract,Year,Rating\nTides,Zoë Lee; Bo Chen,\"Water, salt\nand “mud”.\",2020,4.5\nBees,Cy Dow,Hum.,2021,7\n";

/// A workbook with a sheet for each name and table. Cells are separated by `|`, and those that are numbers are typed.
pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: String| {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let (mut names, mut links) = (String::new(), String::new());
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    for (number, (name, table)) in (1..).zip(sheets) {
        let cell = |text: &str| match text.parse::<f64>() {
            Ok(_) => format!("<c><v>{text}</v></c>"),
            Err(_) => format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>"),
        };
        let rows = table.lines().map(|row| format!("<row>{}</row>", row.split('|').map(cell).collect::<String>()));
        let xml = format!("<worksheet><sheetData>{}</sheetData></worksheet>", rows.collect::<String>());
        add(&format!("xl/worksheets/{number}.xml"), xml);
        names += &format!("<sheet name=\"{name}\" sheetId=\"{number}\" r:id=\"r{number}\"/>");
        links +=
            &format!("<Relationship Id=\"r{number}\" Type=\"{kinds}/worksheet\" Target=\"worksheets/{number}.xml\"/>");
    }
    add("xl/workbook.xml", format!("<workbook xmlns:r=\"{kinds}\"><sheets>{names}</sheets></workbook>"));
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    let root = format!("<Relationship Id=\"r\" Type=\"{kinds}/officeDocument\" Target=\"xl/workbook.xml\"/>");
    add("_rels/.rels", format!("<Relationships>{root}</Relationships>"));
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_table_is_the_same_however_it_is_saved() {
    let expected = read("a.csv", CSV);
    assert_eq!(expected.papers[0].abstract_text, "Water, salt and “mud”.");
    assert_eq!(expected.fields(), json!({"year": 2020, "Rating": 4.5}));
    let rows = "Title|Authors|Abstract|Year|Rating\nTides|Zoë Lee; Bo Chen|Water, salt and “mud”.|2020|4.5\nBees|Cy Dow|Hum.|2021|7";
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let variants = [
        format!("\u{feff}{}", CSV.replace('\n', "\r\n")).into_bytes(),
        CSV.replace('\n', "\r").into_bytes(),
        encoding_rs::WINDOWS_1252.encode(CSV).0.into_owned(),
        utf16(&format!("\u{feff}{}", rows.replace('|', "\t"))),
        utf16(&format!("\u{feff}{CSV}")),
        rows.into(),
        format!(
            "sep=;\n{}",
            rows.replace("Zoë Lee; Bo Chen", "\"Zoë Lee; Bo Chen\"").replace('|', ";").replace("4.5", "4,5")
        )
        .into(),
        format!("Titles and abstracts,,\n\n{}\n,,,,\nTotal,,,,11.5", CSV.replace("Chen,", "Chen, ")).into(),
        xlsx(&[("Read me", "About this file"), ("Papers", &format!("Our papers\n\n{rows}"))]),
    ];
    for variant in variants {
        assert_eq!(read("table", &variant).papers, expected.papers, "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn rows_that_are_not_papers_are_reported() {
    let report = read("a.csv", format!("Our papers\n{CSV}{CSV},Nobody,,2020,1\n")).report;
    assert_says(
        &report,
        &["line 1: above the header", "line 6: repeats the header", "line 10: no title", "merged 2 duplicates"],
    );
}

#[test]
fn quoting_that_would_swallow_or_shift_cells_is_refused() {
    assert_says(&refusal("a.csv", "title,year\nA,1\n\n\"B,2\nC,3\n"), &["a.csv, line 4", "quotation marks"]);
    assert_says(&refusal("a.csv", "title,year\n\"B,2\nC,3\n\"D, E\",4\n"), &["line 2", "quotation marks"]);
    assert_says(&refusal("a.csv", "title,year\nSalt, mud,2020\n"), &["line 2", "3 cells but the header has 2"]);
}

#[test]
fn quotation_marks_are_text_in_a_tsv_that_quotes_nothing() {
    assert_eq!(read("a.tsv", "title\tyear\n\"Mud\" and salt\t2020\n").titles(), ["\"Mud\" and salt"]);
}

#[test]
fn an_ambiguous_number_stays_text_until_the_settings_decide() {
    let table = "title;views;room\nA;1,234;007";
    let list = read("a.csv", table);
    assert_eq!(list.fields(), json!({"views": "1,234", "room": "007"}));
    assert_says(&list.report, &["\"views\" stays text", "1,234", "decimal"]);
    assert_eq!(read_with("a.csv", table, "input.decimal = '.'").fields()["views"], 1234);
}

#[test]
fn a_legacy_encoding_is_reported_as_a_guess_unless_it_is_named() {
    use encoding_rs::{GBK, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    let titles = [
        (WINDOWS_1250, "Paweł Dvořák"),
        (WINDOWS_1251, "Приливы меняют устье"),
        (WINDOWS_1252, "Søren Muñoz à Genève"),
        (GBK, "潮汐改变河口"),
    ];
    for (encoding, title) in titles {
        let bytes = encoding.encode(&format!("title,year\n{title},2020")).0.into_owned();
        let guessed = read("a.csv", &bytes);
        assert_eq!(guessed.titles(), [title]);
        assert_says(&guessed.report, &[encoding.name(), "is a guess"]);
        let named = read_with("a.csv", &bytes, &format!("input.encoding = '{}'", encoding.name()));
        assert!(named.papers == guessed.papers && !named.report.contains("guess"));
    }
    let unmarked: Vec<_> = "title\nTides".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_says(&refusal("a.csv", &unmarked), &["utf-16le"]);
    assert_eq!(read_with("a.csv", &unmarked, "input.encoding = 'utf-16le'").titles(), ["Tides"]);
}

#[test]
fn every_sheet_of_papers_is_read_unless_one_is_named() {
    let book = xlsx(&[("Orals", "title|year\nTides|2020"), ("Posters", "title|year\nBees|2021")]);
    assert_eq!(read("a.xlsx", &book).titles(), ["Tides", "Bees"]);
    assert_eq!(read_with("a.xlsx", &book, "input.sheet = 'Posters'").titles(), ["Bees"]);
    assert_says(&refusal("a.xlsx", &book[..book.len() / 2]), &["damaged"]);
}

#[test]
fn a_table_without_a_header_loses_no_row() {
    let text = "Water moves twice a day. ".repeat(10);
    let list =
        read("a.csv", format!("A year of tides in one estuary,{text}\nThe hum of a hive in spring,Bees hum. {text}"));
    assert_eq!(list.titles(), ["A year of tides in one estuary", "The hum of a hive in spring"]);
}

#[test]
fn a_caption_that_could_name_a_column_does_not_hide_the_header_below_it() {
    let list = read("a.csv", "Abstract\nTitle,Authors,Year\nTides,Ann Lee,2021\nEcho,Bo Chen,2022\n");
    assert_eq!(list.titles(), ["Tides", "Echo"]);
}
