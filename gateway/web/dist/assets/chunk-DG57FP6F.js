import{b as o}from"/assets/chunk-UV2L6XGP.js";var n=e=>o("bdi",{children:e}),d=e=>o("code",{children:e});export{n as a,d as b};
