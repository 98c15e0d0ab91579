// A link to the address that the tab is at keeps its history's state, but asks for that link and not for the place.
const [arrival] = performance.getEntriesByType('navigation');
if (arrival instanceof PerformanceNavigationTiming && arrival.type === 'navigate') history.replaceState(null, '');
if (document.body.dataset.page === 'screen') startScreen();
if (document.body.dataset.page === 'lines') startLines();
for (const form of document.querySelectorAll('form[method=post]')) {
  form.addEventListener('submit', () => {
    sessionStorage.clear();
    accountNews?.postMessage(null);
  });
}
// A page that Back brings out of the browser's cache has lost its socket, and may be another player's.
addEventListener('pageshow', event => event.persisted && location.reload());
