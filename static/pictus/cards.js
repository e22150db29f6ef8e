// Shows an attempt's marking in place. Without this, the form opens it as a page.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  const marking = form.closest(".question")?.querySelector(".marking");
  if (!marking) return;
  event.preventDefault();
  try {
    const response = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    marking.replaceChildren(...page.querySelector(".marking").childNodes);
  } catch {
    form.submit();
  }
});
