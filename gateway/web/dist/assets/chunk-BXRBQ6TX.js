import{r as e}from"/assets/chunk-CP2GAKFT.js";var a=e(null),l=n=>()=>{a.value=n},o=l(null);export{a,l as b,o as c};
