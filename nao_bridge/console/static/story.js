// A dialogue, live or recorded, as built from the console's events.

export class Story {
  turns = [];
  lines = [];
  path = [];
  outlines = new Map();

  /** `recording` holds a recording's name and table. It is null for the live dialogue. */
  constructor(recording = null) {
    this.recording = recording;
  }

  add(event) {
    if (event.kind === "step") this.path.push(event.at);
    else if (event.kind === "domain") this.outlines.set(event.outline.revision, event.outline);
    else this.lines.push(event);
    if (event.kind !== "turn") return;
    event.index = this.turns.length;
    event.steps = this.path.length;
    // Most turns decide nothing, so each remembers the last one that did.
    event.decided = event.belief.decisions.length ? event : this.turns.at(-1)?.decided;
    this.turns.push(event);
  }
}
