// A small invented collection: four topics of thirty papers, and a few papers that are awkward on purpose.

const TOPICS = {
  glaciology: ["glacier", "moraine", "crevasse", "meltwater", "snowpack", "icefall"],
  botany: ["orchid", "pollen", "nectar", "seedling", "petal", "rhizome"],
  astronomy: ["quasar", "nebula", "redshift", "telescope", "pulsar", "parallax"],
  acoustics: ["violin", "resonance", "overtone", "soundboard", "timbre", "vibrato"],
};
const METHODS = ["Measuring", "Simulating", "Forecasting", "Classifying", "Mapping", "Comparing"];
const FILLER = "The observations were gathered over several seasons and checked against an earlier survey. ".repeat(4);

const regular = Object.entries(TOPICS).flatMap(([area, [subject, ...aspects]]) =>
  Array.from({ length: 30 }, (_, n) => {
    const [aspect, other] = [aspects[n % 5], aspects[(n + 2) % 5]];
    return {
      id: `${subject}-${n}`,
      title: `${METHODS[n % 6]} ${subject} ${aspect}`,
      abstract: `We study how ${aspect} and ${other} shape a ${subject}. ${FILLER}Our last word is on the ${subject}.`,
      authors: [`Author ${"ABC"[n % 3]}${area}`, "Second Placeholder"],
      keywords: [`${aspect} studies`, area],
      url: `https://example.org/${subject}/${n}`,
      area,
      decision: n % 5 ? "Poster" : "Oral",
      rating: 1 + n / 4,
      room: `Hall ${n}${area[0]}`,
      pdf: `https://example.org/${subject}/${n}.pdf`,
    };
  }),
);

export const UNLINKED = {
  id: "unlinked",
  title: "Tardigrades without a home page",
  abstract: `Tardigrades endure much. ${FILLER}They even endure being unlinked.`,
};

export const LOCAL = { id: "local", title: "Axolotl regeneration", abstract: "Limbs grow back.", url: "/axolotl.html" };

export const HOSTILE = {
  id: 'x"><b>',
  title: '=HYPERLINK("x") <img src=x onerror=alert(1)> wombat } 50% & a_b',
  abstract: "A wombat </script><script>alert(1)</script> with a lone { brace, a #hash and [a](b).",
  authors: ["<img src=x onerror=alert(2)>"],
  keywords: ["@SUM(1)"],
  url: "javascript:alert(3)",
  pdf: "data:text/html,wombat",
  area: "<img src=x onerror=alert(4)>",
};

export const PAPERS = [...regular, UNLINKED, LOCAL, HOSTILE];
