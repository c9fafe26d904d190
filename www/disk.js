// Browsers run no module on a page that was opened from the disk, so the ready page would stay blank there.
// This is a classic script, which they do run.

if (location.protocol === "file:") {
  document
    .querySelector("main")
    ?.replaceChildren(
      "This search needs a web server, and cannot run from a file. Upload its folder to any static host, " +
        "preview it with “papersift serve”, or build it with --single-file to get one page that works from the disk.",
    );
}
