// Searches what `cargo book --hand-out FOLDER` wrote for solutions. Whatever
// the class must lack is also looked for in the lecturer's edition, so that no
// search passes because it can find nothing.
//
//     node book/browser/handout.check.mjs FOLDER

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
const CLASS = join(process.argv[2] ?? "", "class");
const LECTURER = join(process.argv[2] ?? "", "lecturer");
const COPY = join(CLASS, "lamport-rendezvous");

/** @param {string[]} parts */
const read = (...parts) => readFileSync(join(...parts), "utf8");

/** @param {string} folder */
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile());

/**
 * Letters and digits alone, which no markup or line break changes.
 * @param {string} text
 */
const bare = (text) => text.replace(/&#?\w+;|[^a-z0-9]/gi, "").toLowerCase();

/** @param {string} path */
function textOf(path) {
  if (path.endsWith(".pdf")) {
    return bare(execFileSync("pdftotext", ["-raw", path, "-"]).toString());
  }
  const text = read(path);
  return bare(path.endsWith(".html") ? text.replace(/<[^>]*>/g, "") : text);
}

/** @param {string} folder */
const texts = (folder) =>
  new Map(filesIn(folder).map((path) => [path, textOf(path)]));
const [given, kept] = [texts(CLASS), texts(LECTURER)];

/** @type {(files: Map<string, string>, text: string) => string[]} */
const holding = (files, text) =>
  [...files].filter(([, all]) => all.includes(text)).map(([path]) => path);

/** @param {string} secret */
function assertKept(secret) {
  assert.notDeepEqual(holding(kept, bare(secret)), [], secret);
  assert.deepEqual(holding(given, bare(secret)), [], secret);
}

test("no file has the words that go with a solution", () => {
  const pages = ["exercises", "challenges"]
    .flatMap((folder) => filesIn(join(REPOSITORY, "book/src", folder)))
    .filter((path) => basename(path) !== "index.md");
  for (const page of pages) {
    const block = read(page).split("{{#lecturer}}").at(-1) ?? "";
    // A directive's twins may run over several lines.
    const text = block.replaceAll(/\{\{#.*?\}\}/gs, "{}");
    const prose = text.split("\n").filter((line) => !/[{<[]/.test(line));
    assertKept(prose.reduce((a, b) => (b.length > a.length ? b : a)));
  }
});

test("no file has a solution", () => {
  for (const path of filesIn(join(REPOSITORY, "book/exercises/solutions"))) {
    const lines = read(path).split("\n");
    const code = bare(lines.filter((it) => !it.includes("ANCHOR")).join(""));
    assert.deepEqual(holding(given, code), [], path);
  }
  for (const folder of ["exercises/tests", "src/lecturer", "../.git"]) {
    assert.ok(!existsSync(join(COPY, "book", folder)), folder);
  }
});

test("every starter is blank", () => {
  const starters = filesIn(join(COPY, "book/exercises/starters"));
  for (const path of [...starters, join(COPY, "examples/sites/starter.py")]) {
    const blank = join(COPY, "book/exercises/blanks", basename(path));
    for (const it of [path, blank]) {
      assert.equal(textOf(it), textOf(path.replace(COPY, REPOSITORY)), it);
    }
  }
});

test("no file has the lecturer's notes or the worksheet's answers", () => {
  assertKept(read(REPOSITORY, "book/src/lecturer/hand-out.md").slice(-60));
  const answers = textOf(join(LECTURER, "site/lecturer/answers.html"));
  assertKept(answers.match(/thisisthefault.{12}/)?.[0] ?? "");
});

test("no page shows how a challenge is won", () => {
  for (const page of filesIn(join(REPOSITORY, "book/src/challenges"))) {
    const fault = basename(page, ".md");
    const scenario = read(REPOSITORY, `examples/scenarios/${fault}.txt`);
    // The title stands under a diagram.
    const title = bare(scenario.split("\n")[0] ?? "");
    const shown = holding(given, title).filter((it) => !it.startsWith(COPY));
    assert.notDeepEqual(holding(kept, title), [], fault);
    assert.deepEqual(shown, [], fault);
  }
  // A chapter tells a winning run in a lecturer's block, just after showing it.
  const chapter = read(REPOSITORY, "book/src/corrections.md");
  const [, told] = chapter.split(/counterexample[^}]*\}\}\s*\{\{#lecturer\}\}/);
  assertKept(told.split("{{")[0]);
});

test("no trace gives away more than a few rows of predict", () => {
  const rows = read(REPOSITORY, "book/exercises/solutions/predict.txt")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.trim().split(/\s+/))
    .map(([clock, a, b, , , entry]) => `${entry} ${clock} ${a} ${b}`);
  const tables = read(CLASS, "site/print.html").split("<table").slice(1);
  const shared = tables.map((table) => {
    const shown = table.split("<tr").map((row) => {
      const cells = row.split("<td").map((td) => td.replace(/^[^>]*>|<.*/gs, ""));
      return `${cells[3]} ${cells[6]} ${cells[7]}`;
    });
    return rows.filter((row) => shown.includes(row)).length;
  });
  const most = Math.max(...shared);
  assert.ok(most > 0 && most <= 3, `${most} of ${rows.length}`);
});

test("the sheet's PDF has the rules and the questions, and no chapter", () => {
  const [sheet] = [...given].filter(([path]) => /worksheet-\d+.pdf/.test(path));
  assert.match(sheet?.[1] ?? "", /worksheet.*neverreplaces.*findthewrongrule/);
  assert.doesNotMatch(sheet?.[1] ?? "", /logicalclocks/);
});

test("the class's first page and README offer only what the class has", () => {
  const links = read(CLASS, "index.html").match(/(?<=href=")[^":]*(?=")/g) ?? [];
  assert.ok(links.length > 0);
  for (const link of links) assert.ok(existsSync(join(CLASS, link)), link);
  assert.match(read(REPOSITORY, "README.md"), /--hand-out/);
  assert.doesNotMatch(read(COPY, "README.md"), /--hand-out|\.ci\//);
});
