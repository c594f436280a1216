import{b as o}from"/assets/chunk-OJOI6VFX.js";var n=e=>o("bdi",{children:e}),d=e=>o("code",{children:e});export{n as a,d as b};
