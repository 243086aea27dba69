import "./pixels.js";
import "./programs.js";
