// Sends one message at a time: by socket while there is one, else by HTTP. The server knows a resend by
// its message_id, so a message that may have been lost is simply sent again.

import { Busy, call } from "./api.js";
import { config } from "./dom.js";

// Phones keep dead sockets looking open after a change of network.
const PATIENCE = 5000;
let socket;
let pause = 500;

export const socketAddress = (name) => `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws/${name}`;

export function connect() {
  try {
    socket = new WebSocket(`${socketAddress("chat")}?lang=${config.language}`);
  } catch {
    return; // This browser allows no sockets.
  }
  socket.onopen = () => (pause = 500);
  socket.onclose = () => {
    setTimeout(connect, pause * (1 + Math.random()));
    pause = Math.min(pause * 2, 30000);
  };
}

export async function deliver(message) {
  const reply = socket?.readyState === 1 && (await bySocket(socket, message));
  const answered = reply || (await call("ask", { body: message, refusals: [429] }));
  if (answered.reason === "busy") throw new Busy();
  return answered;
}

function bySocket(line, message) {
  return new Promise((resolve) => {
    const finish = (reply) => {
      clearTimeout(timer);
      line.removeEventListener("close", lost);
      line.onmessage = null;
      resolve(reply);
    };
    const lost = () => {
      finish(null);
      line.close();
    };
    const timer = setTimeout(lost, PATIENCE);
    line.addEventListener("close", lost);
    line.onmessage = (event) => finish(JSON.parse(event.data));
    line.send(JSON.stringify(message));
  });
}
