// One process runs every test, so that the browser starts once.
process.env.RAYPICK_BROWSER = "chromium";
await import("./suite.js");
