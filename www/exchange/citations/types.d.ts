/** A person, or with `literal` an organisation. A last `literal` of "others" stands for those not named. */
export interface Name {
  family?: string;
  given?: string;
  "dropping-particle"?: string;
  "non-dropping-particle"?: string;
  suffix?: string;
  literal?: string;
}

type TextVariable =
  | "citation-key"
  | "title"
  | "title-short"
  | "container-title"
  | "collection-title"
  | "collection-number"
  | "event-title"
  | "volume"
  | "issue"
  | "number"
  | "page"
  | "edition"
  | "chapter-number"
  | "publisher"
  | "publisher-place"
  | "genre"
  | "status"
  | "archive"
  | "archive_location"
  | "DOI"
  | "ISBN"
  | "ISSN"
  | "PMID"
  | "PMCID"
  | "URL"
  | "language"
  | "keyword"
  | "abstract"
  | "note"
  | "annote";

/** The variables of a CSL-JSON item that the writers read. `annote` holds the reader's own note. */
export interface Item extends Partial<Record<TextVariable, string>> {
  id: string;
  type: string;
  author?: Name[];
  editor?: Name[];
  translator?: Name[];
  issued?: { "date-parts"?: (number | string)[][]; literal?: string };
  /** The BibTeX fields that need more TeX than escapes, and the definitions that those use. */
  custom?: { bibtex?: Record<string, string>; preamble?: string[] };
}
