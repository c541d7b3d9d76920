/* global core */
// Added to each MiniWoB++ page: starts one seeded, untimed episode and reports its raw reward.

const hideControls = document.createElement('style');
hideControls.textContent = `
  #query { visibility: hidden; }
  #reward-display, #sync-task-cover, #click-canvas { display: none !important; }`;
document.head.append(hideControls);

window.addEventListener('load', () => {
  const endEpisode = core.endEpisode;
  core.endEpisode = (reward, ...rest) => {
    if (core.EP_TIMER !== null) {
      // Synchronous, so the reward is recorded before the step can finish.
      const report = new XMLHttpRequest();
      report.open('POST', location.href, false);
      report.send(String(reward));
    }
    endEpisode(reward, ...rest);
  };

  Math.seedrandom(new URLSearchParams(location.search).get('seed'));
  core.startEpisodeReal();
  // EP_TIMER keeps its value, which is how the page knows that the episode is open.
  clearTimeout(core.EP_TIMER);
  core.clearTimer();

  const instruction = core.getUtterance();
  document.getElementById('query').replaceChildren();
  if (window.parent !== window) {
    window.parent.document.getElementById(window.name).textContent = instruction;
  }
});
