// The explorer, used as a person would, against a real server. One browser serves all the topics.

import "./topics/play.js";
import "./topics/presses.js";
import "./topics/keys.js";
import "./topics/addresses.js";
import "./topics/network.js";
import "./topics/random.js";
import "./topics/search.js";
import "./topics/variants.js";
import "./topics/parell.js";
import "./topics/looks.js";
import "./topics/elsewhere.js";
