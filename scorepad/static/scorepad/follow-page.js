// The page of someone who only reads a pad.

import { keepFresh } from "./sheet.js";

keepFresh();
