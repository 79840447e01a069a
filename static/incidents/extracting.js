// Has the server extract the waiting reports' events a little at a time, and shows how far it is.

async function extract(box) {
  const [status, bar, results] = ["p", "progress", "a"].map((part) => box.querySelector(part));
  let busy = false;
  for (const event of ["input", "submit", "click"]) document.addEventListener(event, () => (busy = true));
  try {
    for (let waiting = bar.max; waiting; bar.value = bar.max - waiting) {
      const response = await fetch(box.dataset.url, { method: "POST", headers: { "X-CSRFToken": box.dataset.token } });
      ({ waiting } = await response.json());
    }
  } catch {
    status.textContent = box.dataset.failed;
    bar.hidden = true;
    return;
  }
  // A reload would throw away what is being typed.
  if (busy) [status.hidden, results.hidden] = [true, false];
  else location.reload();
}

document.querySelectorAll("#extracting").forEach(extract);
