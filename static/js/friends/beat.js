// A worker, whose timers a browser does not slow down in a hidden tab as it does the page's.

setInterval(() => postMessage("beat"), 500);
