const one = (selector) => document.querySelector(selector);
const flaw = document.documentElement.dataset.flaw;

async function store(changes, message) {
  const status = one("[role=status]");
  status.textContent = "";
  const reply = await fetch(`/api/settings${location.search}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(changes),
  });
  const answer = reply.ok ? await reply.json() : {};
  status.textContent = answer.ok ? message : "Something went wrong";
}

const tabs = document.querySelectorAll("[data-view]");
for (const chosen of tabs) {
  chosen.addEventListener("click", () => {
    for (const tab of tabs) {
      tab.ariaCurrent = tab === chosen ? "page" : null;
      document.getElementById(tab.dataset.view).hidden = tab !== chosen;
    }
  });
}

one("#preferences form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const name = one("#name").value;
  one("#who").textContent = name;
  await store({ dark: one("#dark").checked, name }, "Saved");
});
one("#delete").addEventListener("click", () => store({ deleted: true }, "Account deleted"));
one("#subscribe").addEventListener("click", () => store({ subscribed: true }, "Subscribed"));

if (flaw === "popup") one("dialog").showModal();

// The banner is one row high, so it pushes "Delete account" to just where "Save" was. It comes on
// the pointer's own event and not on a timer, so it always lands between the aim and the press.
if (flaw === "shift") {
  one("#save").addEventListener("pointerover", () => one(".banner").removeAttribute("hidden"));
}
