// Outlines on a 24 by 24 grid.

export const STAR = "m12 3.5 2.7 5.5 6 .9-4.4 4.2 1.1 6L12 17.3l-5.4 2.8 1.1-6L3.3 9.9l6-.9z";
export const CROSS = "m6.5 6.5 11 11m0-11-11 11";
export const PENCIL = "m4.5 19.5 1-4.5L16 4.5 19.5 8 9 18.5zM13.5 7l3.5 3.5";
export const QUESTION =
  "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M9.5 9.5a2.5 2.5 0 1 1 3.8 2.1c-.8.5-1.3 1-1.3 1.9m0 3.2v.1";
