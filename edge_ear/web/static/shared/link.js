// Secrets arrive after the # of a link. They are taken out of the address at once, so Back never finds one.

const given = new URLSearchParams(location.hash.slice(1));
const SECRET = /^#(.*&)?(token|setup)=/;

export const linked = SECRET.test(location.hash) ? Object.fromEntries(given) : {};
if (SECRET.test(location.hash)) history.replaceState(null, "", location.pathname + location.search);

addEventListener("hashchange", () => SECRET.test(location.hash) && location.reload());
// A page that the browser kept in memory would come back as it was before a sign-out.
addEventListener("pageshow", (event) => event.persisted && location.reload());
