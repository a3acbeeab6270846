// The status line: what the last step did, and how the run ended.

/**
 * What ends the run, if anything does.
 * @param {Run} run
 */
function outcome(run) {
  const { failure, length } = run;
  const { aim, par } = part("").dataset;
  if (!failure && run.steps.length > 0) return "";
  if (!failure) {
    const next = par ? `Try another order, to find a ${aim}.` : "Undo, or reset.";
    const well = "no two users were inside at once, and nobody is left waiting";
    return `No step is left, and nothing went wrong: ${well}. ${next}`;
  }
  const verdict = `${failure.name} at step ${length}: ${failure.text}.`;
  if (!par) return `A ${verdict} Undo, or reset.`;
  const win = `You win, with a ${verdict}`;
  if (failure.name !== aim) return `${win} Now find a ${aim}, in ${par} steps.`;
  return length > Number(par)
    ? `${win} It can be done in ${par} steps.`
    : `${win} No schedule reaches one sooner.`;
}

/**
 * Sets as code whatever stands between backticks.
 * @param {string} text
 */
function withCode(text) {
  return text.split("`").map((piece, i) => (i % 2 ? tag("code", {}, piece) : piece));
}

/**
 * @param {Run} run
 * @param {boolean} canUndo
 */
function showStatus(run, canUndo) {
  const { step } = run.now;
  const story = step
    ? `Step ${run.length}. ${step.effect.story} `
    : "Choose a step. Each blue button is a rendezvous that can happen now." +
      (canUndo ? " Undo brings back your last run." : "");
  const end = tag("b", { class: run.failure ? "failed" : "" }, ...withCode(outcome(run)));
  part(".status").replaceChildren(...withCode(story), end);
}
