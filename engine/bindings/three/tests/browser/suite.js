import "./pixels.js";
import "./programs.js";
import "./watch.js";
