// Fills an element with the slow part of a page, which its `data-from` names.

export async function fill(box) {
  const response = await fetch(box.dataset.from, { redirect: "error" }).catch(() => null);
  if (response?.ok) {
    const fetched = new DOMParser().parseFromString(await response.text(), "text/html");
    box.replaceChildren(...fetched.body.children);
  } else {
    box.firstElementChild.textContent = box.dataset.failed;
  }
}
