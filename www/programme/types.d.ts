import type { Shown } from "../common/types.js";

/** Where and when a paper is presented. docs/programme-input.md has the forms of a time. */
export interface Slot {
  start?: string;
  end?: string;
  session?: string;
  room?: string;
  board?: string;
}

/** A slot of a starred paper, followed from build to build. */
export interface Booking {
  slot: Slot;
  /** Tells it from the paper's other slots, for as long as it lasts. */
  number: number;
  /** How often it has changed. */
  revision: number;
  withdrawn?: boolean;
  /** A change that the reader has not seen. */
  news?: News;
  /** It has been in a calendar file. */
  exported?: boolean;
}

export interface News {
  kind: "moved" | "added" | "withdrawn";
  /** The slot as the reader last saw it. */
  was?: Slot;
}

/** What is kept of a starred paper. */
export interface Plan {
  id: string;
  title: string;
  print?: string;
  /** Begins the UIDs of its events, and outlasts its id and title. */
  uid: string;
  /** The latest build lacks the paper. */
  missing?: boolean;
  bookings: Booking[];
}

/** A line of the schedule. A paper with no slot has one without a booking. */
export interface Item {
  paper: Shown;
  plan?: Plan;
  booking?: Booking;
  slot: Slot;
  news?: News;
  /** The lines of other papers at the same time, in another place. */
  rivals?: Item[];
}

export type Programme = ReturnType<typeof import("./index.js").programme>;
