// Runs the `lamport` command, which the stepper must agree with.

import { execFileSync, spawnSync } from "node:child_process";

const REPOSITORY = new URL("../..", import.meta.url);

const program = execFileSync(
  "cargo",
  ["build", "--quiet", "--bin", "lamport", "--message-format", "json"],
  { cwd: REPOSITORY, encoding: "utf8" },
)
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).executable)
  .find(Boolean);

/**
 * @typedef {{ kind: string, stamp: number }} Slot
 * @typedef {object} Event One line of a trace.
 * @property {number} site
 * @property {string} entry
 * @property {unknown[]} sent
 * @property {number} clock
 * @property {Slot[]} file
 * @property {boolean} granted
 */

/** @param {string} scenario */
export function replay(scenario) {
  const { status, stdout, stderr } = spawnSync(
    program,
    ["replay", "-", "--format", "json"],
    { input: scenario, encoding: "utf8" },
  );
  /** @type {Event[]} */
  const events = (stdout.match(/.+/g) ?? []).map((line) => JSON.parse(line));
  return { status, events, verdict: stderr };
}

/**
 * A shortest scenario that breaks the fault.
 * @param {string} fault
 */
export function counterexample(fault) {
  const options = ["check", "--fault", fault, "--format", "json"];
  const { stdout } = spawnSync(program, options, { encoding: "utf8" });
  return JSON.parse(stdout).counterexample;
}
