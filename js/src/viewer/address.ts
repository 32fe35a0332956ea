// What a page keeps in its address, so that it lasts from a suite to a run and back.

const settings = new URLSearchParams(location.search);

export const setting = (name: string) => settings.get(name) ?? "";

/** An empty value is left out. */
export function setSetting(name: string, value: string) {
  if (value === setting(name)) return;
  if (value) settings.set(name, value);
  else settings.delete(name);
  replaceAddress(location.hash);
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[data-page]"))
    link.setAttribute("href", withSettings(link.dataset.page as string));
}

const withSettings = (page: string) => (settings.size ? `${page}?${settings}` : page);

export function replaceAddress(hash: string) {
  try {
    history.replaceState(null, "", withSettings(location.pathname) + hash);
  } catch {
    // A CI server may show the page in a sandbox, which has no history of its own.
  }
}

/** The attributes of a link to another of our pages. */
export const linkTo = (page: string) => ({ href: withSettings(page), "data-page": page });
