// How values, numbers and actions are written on the page.

export const NONE = "None";

/** Returns a value or a distribution as [value, probability] pairs, the likeliest first. */
export const ranked = (content) =>
  typeof content === "string" ? [[content, 1]] : Object.entries(content).sort((a, b) => b[1] - a[1]);

export const percent = (chance) => (chance < 0.005 ? "<1%" : `${Math.round(chance * 100)}%`);

export const signed = (number) => `${number < 0 ? "−" : number ? "+" : ""}${Math.abs(number).toFixed(2)}`;

export const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export const fileName = (path) => path.split("/").pop();

export const markerName = (name) => name.replace(/^_/, "");

export const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

/** Names a candidate, which gives a value to each action variable. */
export const actionName = (action) =>
  Object.values(action).filter((value) => value !== NONE).join(" + ") || "No action";

export const actsText = (acts) =>
  acts.map((act) => act.action ?? act.wording).join(", ") || "no action";
