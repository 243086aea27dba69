import "./pixels.js";
import "./programs.js";
import "./splats.js";
import "./watch.js";
