if (document.body.dataset.page === 'screen') startScreen();
if (document.body.dataset.page === 'lines') startLines();
for (const form of document.querySelectorAll('form[method=post]')) {
  form.addEventListener('submit', () => accountNews?.postMessage(null));
}
// A page that Back brings out of the browser's cache has lost its socket, and may be another player's.
addEventListener('pageshow', event => event.persisted && location.reload());
