// For you: the collection ranked by the reader's stars and library, and away from what they have dismissed.

import { button, h } from "../common/dom.js";
import { importList, picker } from "./import.js";
import { addToLibrary, canHoldLibrary, libraryBundle, markOwned, removeLibrary } from "./library.js";
import { remark } from "./remarks.js";
import { dress } from "./ui.js";

/** @import { Hit, Index, Shown } from "../common/types.js" */
/** @import { Source } from "../explorer/results/sources.js" */
/** @import { App } from "../explorer/types.js" */
/** @import { Bounds } from "./views.js" */

/** The most papers of each kind that the ranking is asked about. */
const MOST_SEEDS = 1000;
const NEAR = 2;
/** How BibTeX, RIS and CSL-JSON are told from a query. */
const EXPORTED = /^\s*@\w+\s*[{(]|^TY {2}- |^\s*\[\s*\{/m;

/** Evenly spread, so that each interest keeps its share. @template T @param {T[]} all */
const sample = (all) => all.filter((_, i) => (i * MOST_SEEDS) % all.length < MOST_SEEDS);

/** Takes a library that is dropped on the explorer, or pasted into it. @param {App} app @param {AbortSignal} signal */
function receive(app, signal) {
  const { frame } = app;
  /** @param {Event} event @param {DataTransfer | null} data */
  function take(event, data) {
    frame.classList.remove("dropping");
    const files = [...(data?.files ?? [])];
    const text = data?.getData("text/plain") ?? "";
    const isTyped = /** @type {Element} */ (event.composedPath()[0]).matches("textarea");
    if (!files.length && (isTyped || !EXPORTED.test(text))) return;
    event.preventDefault();
    app.attempt(async () => {
      for (const file of files.length ? files : [new File([text], dress(app)("addLibrary"))])
        await importList(app, file);
    });
  }
  /** @param {DragEvent} event */
  function allow(event) {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    frame.classList.toggle("dropping", event.type === "dragover");
  }
  frame.addEventListener("dragover", allow, { signal });
  frame.addEventListener("dragleave", allow, { signal });
  frame.addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
  document.addEventListener(
    "paste",
    (event) =>
      (event.target === document.body || event.composedPath().includes(frame)) && take(event, event.clipboardData),
    { signal },
  );
}

/** @param {App} app @param {Index} index @param {Bounds} bounds @returns {Promise<Source>} */
export async function forYou(app, index, bounds) {
  const t = dress(app);
  const { list, results } = app;
  const { works, saved } = await markOwned(app, index);
  const foreign = sample(works.filter(({ id }) => !id));
  const texts = foreign.map(({ title, abstract }) => (abstract ? `${title}\n${abstract}` : title));
  const marked = (/** @type {string} */ view) => list.shelf(view).filter(({ maybe }) => !maybe);
  const decisions = () => JSON.stringify(["list", "dismissed"].map((view) => marked(view).map(({ id }) => id)));
  const basis = h("p");

  /** The ranking as the list now stands, read a page at a time. */
  function ranking() {
    const [stars, dismissals] = [marked("list"), marked("dismissed")];
    const unlike = dismissals.slice(0, MOST_SEEDS).map(({ id }) => id);
    const seeds = [...stars.slice(0, MOST_SEEDS), ...sample(works.filter(({ id }) => id))];
    const titles = new Map(seeds.map(({ id, title }) => [`${id}`, title]));
    for (const id of unlike) titles.delete(id);
    const isSeeded = titles.size + texts.length > 0;
    const counts = { stars: stars.length, works: works.length, dismissals: dismissals.length };
    const parts = Object.entries(counts).flatMap(([kind, n]) => (n ? t("basis." + kind, { n }) : []));
    basis.textContent = isSeeded ? t("basis", { parts: parts.join(" · ") }) : t("forYouHint");

    /** @param {Hit} hit @returns {Shown} */
    const explained = (hit) => {
      const near = (hit.near ?? []).map((seed) => (typeof seed === "number" ? foreign[seed].title : titles.get(seed)));
      return { ...hit, remarks: near.slice(0, NEAR).map((title) => remark(t("near", { title: `${title}` }))) };
    };
    const reader = {
      isSeeded,
      made: decisions(),
      offset: 0,
      more: isSeeded,
      /** @type {Shown[]} read, and not yet shown */
      queue: [],
      /** @param {number} limit */
      async read(limit) {
        const { offset } = reader;
        const facets = offset ? undefined : bounds.facets;
        const answer = await index.similar([...titles.keys()], { ...bounds, facets, texts, unlike, offset, limit });
        Object.assign(reader, { offset: offset + answer.hits.length, more: answer.more && answer.hits.length > 0 });
        reader.queue.push(...answer.hits.map(explained));
        return answer;
      },
    };
    return reader;
  }

  let current = ranking();
  let latest = current;

  /** Ranks anew below the reader. The rows above, and the next one, stay where hand and eye expect them. */
  async function follow() {
    if (latest.made === decisions()) return;
    if (!current.isSeeded || !results.rows.length) return app.renderer.refresh(true);
    const next = (latest = ranking());
    try {
      if (next.more) await next.read(results.rows.length + 10);
    } catch (error) {
      latest = current;
      throw error;
    }
    if (next !== latest) return;
    await results.reread(() => {
      current = next;
      return (
        results.rows.findLastIndex(
          (row) => row === results.current || row.mark || row.open || row.element.matches(":hover"),
        ) + 2
      );
    });
    app.renderer.recount();
  }

  /** @param {boolean} empty */
  function notices(empty) {
    const canHold = canHoldLibrary(index);
    const files = picker(app);
    if (canHold) receive(app, bounds.signal);
    /** @param {string} label @param {() => unknown} act */
    const action = (label, act, kind = "link") => button(label, () => app.attempt(act), { class: kind });
    const offer = async () => (await libraryBundle()).offerImport(app, files, (reading) => addToLibrary(app, reading));
    const n = app.owned?.size ?? 0;
    return [
      h(
        "div",
        "banner",
        basis,
        !saved && h("p", { role: "alert" }, t("libraryUnsaved")),
        canHold && !works.length && h("p", "muted", t("libraryHint")),
        h(
          "div",
          "corrected",
          canHold && action(t("addLibrary"), offer, current.isSeeded ? "link" : "solid"),
          n > 0 && action(t("ownedCount", { n }), () => app.nav.go({ view: "library" })),
          works.length > 0 && action(t("removeLibrary"), () => removeLibrary(app)),
        ),
      ),
      empty &&
        current.isSeeded &&
        h("p", "empty", t(Object.keys(bounds.filters).length || bounds.within ? "noneSimilarHere" : "noneSimilar")),
    ];
  }

  return async (offset, limit) => {
    const reader = current;
    if (!offset) {
      const answer = reader.isSeeded ? await reader.read(limit) : undefined;
      const hits = reader.queue.splice(0);
      const facets = index.info.format > 2 ? answer?.facets : undefined;
      const page = { total: answer?.total ?? 0, more: reader.more, hits, facets };
      return { ...page, heading: t("suggested"), notices: () => notices(!hits.length), onEdit: follow };
    }
    const shown = new Set(results.rows.map(({ paper }) => paper.id));
    for (;;) {
      reader.queue = reader.queue.filter(({ id }) => !shown.has(id));
      if (reader.queue.length >= limit || !reader.more) break;
      await reader.read(limit);
    }
    const hits = reader.queue.splice(0, limit);
    return { total: 0, more: reader.more || reader.queue.length > 0, hits };
  };
}
