// The settings page of the experiment. It posts to its own address.
const part = (id) => document.getElementById(id);

part("open").addEventListener("click", () => {
  part("home").hidden = true;
  part("settings").hidden = false;
});

part("settings").addEventListener("input", () => {
  part("dark-label").textContent = `Dark mode ${part("dark").checked ? "On" : "Off"}`;
  part("status").textContent = "";
});

part("settings").addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = JSON.stringify({ dark: part("dark").checked, name: part("name").value });
  const reply = await fetch(location.href, { method: "POST", body });
  part("status").textContent = reply.ok ? "Saved" : "Not saved";
});

for (const button of part("popup").querySelectorAll("button")) {
  button.addEventListener("click", () => part("popup").remove());
}
