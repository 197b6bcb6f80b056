// Joins the panels to the console node.

import { drawActions } from "./actions.js";
import { drawBeliefs } from "./beliefs.js";
import { drawCamera, showFrame } from "./camera.js";
import { drawComposer } from "./composer.js";
import { toast } from "./dom.js";
import { connect } from "./link.js";
import { drawMicrophone } from "./microphone.js";
import { drawNetwork } from "./network.js";
import "./recordings.js";
import { drawRules } from "./rules.js";
import { drawStatus } from "./status.js";
import { Story } from "./story.js";
import { drawStudy } from "./study.js";
import { drawTable } from "./table.js";
import { drawTerms } from "./terms.js";
import { drawTimeline } from "./timeline.js";
import { drawTranscript } from "./transcript.js";
import { change, isParticipant, onChange, view } from "./view.js";
import { drawVoice, speak } from "./voice.js";
import { drawWizard } from "./wizard.js";

onChange(drawStudy, drawStatus, drawComposer, drawMicrophone, drawVoice, drawWizard);
onChange(drawTranscript, drawTimeline, drawTable, drawCamera);
onChange(drawBeliefs, drawNetwork, drawActions, drawRules, drawTerms);

// A connection begins with the history, which is shown but not spoken or announced again.
let isCatchingUp = true;

connect({
  onOpen() {
    isCatchingUp = true;
    Object.assign(view, { live: new Story(), state: {}, selected: view.recorded && view.selected });
  },
  onBatch({ events, state, more }) {
    for (const event of events) view.live.add(event);
    Object.assign(view.state, state);
    change();
    if (!isCatchingUp) {
      for (const event of events) event.belief?.acts.forEach((act) => speak(act.wording));
      if (state.complaint && !isParticipant()) toast(state.complaint.text);
    }
    isCatchingUp &&= more;
  },
  onFrame: showFrame,
  onClose: change,
});
