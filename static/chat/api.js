import { config } from "./dom.js";

const TIMEOUT = 15000;

export class Busy extends Error {}

/** GET without a body, POST with one. A refusal of bad input is a reply too; other faults throw. */
export async function call(path, { query, body, refusals = [] } = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT);
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const search = new URLSearchParams({ ...query, lang: config.language });
    const response = await fetch(`/api/v1/${path}?${search}`, { ...post, signal: abort.signal });
    if (response.status === 503) throw new Busy();
    if (!response.ok && ![400, 413, ...refusals].includes(response.status)) throw new Error(`HTTP ${response.status}`);
    return await response.json();
  } finally {
    clearTimeout(timer);
  }
}

/** Keep trying, further and further apart, and at once when the network comes back. */
export async function persist(attempt, onFailure = () => {}) {
  for (let pause = 500; ; pause = Math.min(pause * 2, 10000)) {
    try {
      return await attempt();
    } catch (failure) {
      onFailure(failure);
      await new Promise((resolve) => {
        // Spread out, or all who were turned away together would come back together.
        setTimeout(resolve, pause * (0.5 + Math.random()));
        addEventListener("online", resolve, { once: true });
      });
    }
  }
}
