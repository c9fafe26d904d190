// The bundle that works on a reading list, which loads on first use.

import { load } from "../common/load.js";

export const lists = () => load(() => import("papersift-lists"), "lists.js");
