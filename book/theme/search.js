// The engine behind mdBook's search box. It ranks a word's definition first,
// then headings that hold the word, then the text that uses it most. The builder
// puts it at the head of the index.

{
  /**
   * The words of `text` with a space round each, less case, accents,
   * underscores and a plural's "s". Each Chinese character counts as a word.
   * An attribute such as `'Count` counts twice, with its tick and without.
   * A phone may type any of several characters for that tick.
   * @param {string} text
   */
  const plain = (text) =>
    ` ${text} `
      .replace(/[‘’‛ʻʼʹ′´]/g, "'")
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{Mark}\p{Format}_]/gu, "")
      .replace(/\p{Script=Han}/gu, " $& ")
      .replace(/'([a-z]{3,})(?![a-z'])/g, " tick0$1 $1")
      .replace(/[^\p{Letter}\p{Number}]+/gu, " ")
      .replace(/(\w{3})s /g, "$1 ");

  /**
   * @param {SearchEntry} doc
   * @param {number} ref
   */
  const prepare = (doc, ref) => ({
    doc,
    ref,
    terms: doc.defines ? [doc.title, ...doc.title.split(",")].map(plain) : [],
    title: plain(doc.title),
    text: plain(`${doc.title} ${doc.body}`),
  });

  /**
   * @param {ReturnType<typeof prepare>} entry
   * @param {string} phrase
   */
  const score = ({ doc, terms, title, text }, phrase) => {
    const uses = text.split(phrase).length - 1;
    return (
      (terms.includes(phrase) ? 8 : 0) +
      (title.includes(phrase) ? 4 : 0) +
      (uses > 0 ? 1 + Number(doc.defines) : 0) +
      uses / (uses + 1 + text.length / 1000) +
      // The reader may be half way through the last word.
      (title.includes(phrase.trimEnd()) ? (doc.defines ? 0.5 : 0.25) : 0)
    );
  };

  elasticlunr.Index.load = (docs) => {
    const entries = docs.map(prepare);
    return {
      search(query) {
        const phrase = plain(query);
        const starts = phrase.match(/ \S+/g);
        if (!starts) return [];
        return entries
          .filter(({ text }) => starts.every((start) => text.includes(start)))
          .map((entry) => ({ ...entry, score: score(entry, phrase) }))
          .sort((a, b) => b.score - a.score);
      },
    };
  };

  // mdBook searches when a key comes up. Text that is pasted with the mouse, or
  // picked from a Chinese input method's list, comes with no key.
  const box = document.getElementById("mdbook-searchbar");
  box?.addEventListener("input", () => box.dispatchEvent(new Event("keyup")));
}
