// React 19 sets `render` as a property, and listens to the events. The page's widget.js defines the element;
// with the npm package, `import "papersift/widget"` does.

import { useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

function Marked({ text, marks = [] }) {
  const cuts = [0, ...marks.flat()];
  return cuts.map((start, i) => {
    const piece = text.slice(start, cuts[i + 1]);
    return i % 2 ? <mark key={i}>{piece}</mark> : piece;
  });
}

function Post({ hit }) {
  return (
    <a className="post" href={hit.url ?? undefined}>
      <span className="text">
        <b>
          <Marked text={hit.title} marks={hit.titleMarks} />
        </b>{" "}
        {hit.fields.badge && <span className="badge">{hit.fields.badge}</span>}
        <small>
          <Marked {...hit.snippet} />
        </small>
      </span>
    </a>
  );
}

function render(hit, { signal }) {
  const row = document.createElement("div");
  const root = createRoot(row);
  // The element looks for the hit's link as soon as it has the row.
  flushSync(() => root.render(<Post hit={hit} />));
  // React may be busy removing the element.
  signal.addEventListener("abort", () => queueMicrotask(() => root.unmount()));
  return row;
}

function Search() {
  const [chosen, setChosen] = useState();
  function choose(event) {
    // A click that opens a new tab cannot be taken over.
    if (!event.cancelable) return;
    event.preventDefault();
    setChosen(event.detail);
  }
  return (
    <>
      <paper-search render={render} onpapersift-select={choose} />
      <p>
        <output>{chosen && `“${chosen.paper.title}” was result ${chosen.rank} for “${chosen.query}”.`}</output>
      </p>
    </>
  );
}

createRoot(document.getElementById("app")).render(<Search />);
