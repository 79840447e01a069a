// Loads earlier replies under a ticket's reply box, and copies one into it on a click.

const list = document.getElementById("suggestions");
const box = document.getElementById("id_text");

list.addEventListener("click", ({ target }) => {
  if (!target.matches("button")) return;
  const words = target.closest("li").querySelector("[data-reply]").textContent;
  // What staff have typed already stays.
  if (!box.value.includes(words)) box.value = [box.value.trimEnd(), words].filter(Boolean).join("\n");
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
});

const response = await fetch(list.dataset.from, { redirect: "error" }).catch(() => null);
if (response?.ok) {
  const fetched = new DOMParser().parseFromString(await response.text(), "text/html");
  list.replaceChildren(...fetched.body.children);
} else {
  list.firstElementChild.textContent = list.dataset.failed;
}
