import "./build.mjs";
