// The status line: what the last step did, and how the run ended.

/**
 * What ends the run, if anything does.
 * @param {Run} run
 */
function outcome(run) {
  const { failure, length } = run;
  const { aim, par } = part("").dataset;
  if (!failure) return run.steps.length > 0 ? "" : "No step is left. Undo, or reset.";
  const verdict = `${failure.name} at step ${length}: ${failure.text}.`;
  if (!par) return `A ${verdict} Undo, or reset.`;
  const win = `You win, with a ${verdict}`;
  if (failure.name !== aim) return `${win} Now find a ${aim}, in ${par} steps.`;
  return length > Number(par)
    ? `${win} It can be done in ${par} steps.`
    : `${win} No schedule reaches one sooner.`;
}

/**
 * @param {Run} run
 * @param {Run} [replaced] What Undo brings back once `run` has no step.
 */
function showStatus(run, replaced) {
  const { step } = run.now;
  const story = step
    ? `Step ${run.length}. ${step.effect.story} `
    : "Choose a step. Each blue button is a rendezvous that can happen now." +
      (replaced ? " Undo brings back your last run." : "");
  const end = tag("b", { class: run.failure ? "failed" : "" }, outcome(run));
  part(".status").replaceChildren(story, end);
}
