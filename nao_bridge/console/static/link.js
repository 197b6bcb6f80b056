// The connection to the console node.

import { byId, toast } from "./dom.js";

const RETRY_MS = 500;
const token = new URLSearchParams(location.search).get("token");
let socket;

export const address = (path, query = {}) => `${path}?${new URLSearchParams({ ...query, token })}`;

/** Fetches from the console, and throws its own words if it refuses. */
export async function get(path, query) {
  const response = await fetch(address(path, query));
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const isOnline = () => socket?.readyState === WebSocket.OPEN;

/** Sends a request, and tells whether it left. Nothing is kept for later: it could be stale. */
export function send(request) {
  if (isOnline()) socket.send(JSON.stringify(request));
  else toast("Not sent: the console is not connected.");
  return isOnline();
}

export function sendSound(samples) {
  if (isOnline() && socket.bufferedAmount < 100_000) socket.send(samples);
}

/** Connects, and goes on reconnecting. Each connection starts from the beginning of the run. */
export function connect(listener) {
  socket = new WebSocket(`ws://${location.host}/${address("socket")}`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    byId("offline").hidden = true;
    listener.onOpen();
  };
  socket.onmessage = ({ data }) => {
    if (data instanceof ArrayBuffer) return listener.onFrame(data);
    const message = JSON.parse(data);
    if (message.refused) return toast(message.refused);
    try {
      listener.onBatch(message);
    } finally {
      socket.send("next");
    }
  };
  socket.onclose = ({ reason }) => {
    byId("offline").textContent =
      reason || "Not connected, so Stop does not work. A new run prints a new address.";
    byId("offline").hidden = false;
    listener.onClose();
    setTimeout(() => connect(listener), RETRY_MS);
  };
}
