// The status line: what the last step did, and how the run ended.

/**
 * A run that has no step left, and no failure.
 * @param {Run} run
 */
function ending(run) {
  const [requests, entries] = ["demande", "attente"].map(
    (entry) => run.moments.filter(({ step }) => step?.entry === entry).length,
  );
  return requests === entries
    ? "Every request was served."
    : `No step is left, and only ${entries} of the ${requests} requests ` +
        "led to an entry: the others were overwritten.";
}

/**
 * What ends the run, if anything does.
 * @param {Run} run
 */
function outcome(run) {
  const { failure, length } = run;
  const { aim, par } = part("").dataset;
  if (!failure) {
    const over = parts("[data-step]").length === 0;
    return over ? `${ending(run)} Undo, or reset.` : "";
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
 * @param {Run} run
 * @param {Run} [replaced] What Undo brings back once `run` has no step.
 */
function showStatus(run, replaced) {
  const { step } = run.now;
  const story = step
    ? `Step ${run.length}. ${run.effect(step).story} `
    : "Choose a step. Each blue button is a rendezvous that can happen now." +
      (replaced ? " Undo brings back your last run." : "");
  const look = run.failure ? "failed" : "";
  part(".status").replaceChildren(
    story,
    tag("b", { class: look }, outcome(run)),
  );
}
