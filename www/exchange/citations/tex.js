// Text that BibTeX reads and LaTeX prints as it is.

import { oneLine } from "./item.js";

/** Pairs of a character and its command. @param {string} pairs */
const table = (pairs) => new Map(pairs.split(" ").map((pair) => [pair[0], pair.slice(1)]));

/** BibTeX counts braces even after a backslash, so they are written as commands. */
const COMMANDS = table(
  "\\textbackslash {textbraceleft }textbraceright ~textasciitilde ^textasciicircum <textless >textgreater |textbar",
);
/** What pdfLaTeX refuses as UTF-8, and papers' titles often hold. */
const MATHEMATICS = table(
  "αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi πpi ρrho " +
    "σsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi " +
    "ΩOmega ≤leq ≥geq ≠neq ≈approx ∼sim ≃simeq ∞infty ∝propto ∈in ∇nabla ∂partial √surd ℓell ℏhbar",
);
const ACCENTS = table(
  "\u0300` \u0301' \u0302^ \u0303~ \u0304= \u0306u \u0307. \u0308\" \u030ar \u030bH \u030cv \u0323d \u0327c \u0328k",
);
const LETTERS = table("ÆAE æae ØO øo ŒOE œoe ŁL łl ßss");

/** For a field that programs read and no style prints, where UTF-8 is best left as it is. @param {string} text */
export function escaped(text) {
  return oneLine(text).replace(/[\\{}~^<>|&%$#_]/g, (sign) =>
    COMMANDS.has(sign) ? `{\\${COMMANDS.get(sign)}}` : "\\" + sign,
  );
}

/** @param {string} text */
export function tex(text) {
  // Words of Greek are left to a document that is set up for them.
  const isGreek = /\p{sc=Greek}{4}/u.test(text);
  return escaped(text)
    .replace(/([₀-₎]+)|[⁰¹²³⁴-ⁿ]+/g, (run, low) => `\\text${low ? "sub" : "super"}script{${run.normalize("NFKC")}}`)
    .replaceAll("−", "{$-$}")
    .replace(/[^ -~]/g, (sign) => (MATHEMATICS.has(sign) && !isGreek ? `{$\\${MATHEMATICS.get(sign)}$}` : sign));
}

/** BibTeX makes initials and labels of bytes, and would cut "Å" in half. @param {string} text */
export function texName(text) {
  return tex(text.normalize()).replace(/[^ -~]/g, (letter) => {
    if (LETTERS.has(letter)) return `{\\${LETTERS.get(letter)}}`;
    const [base, mark, further] = letter.normalize("NFD");
    const accent = !further && /[a-z]/i.test(base) && ACCENTS.get(mark);
    return accent ? `{\\${accent}${/\w/.test(accent) ? `{${base}}` : base}}` : letter;
  });
}

/**
 * In braces, which keep the capitals of names and acronyms from a style that lowers them. To BibTeX, a group that
 * begins with a command is one accented letter, and is not protected.
 * @param {string} text
 */
export const texTitle = (text) => `{${tex(text).replace(/^\\/, "{}\\")}}`;
