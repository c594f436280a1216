import{r as e}from"/assets/chunk-WQXLGUSO.js";var a=e(null),l=n=>()=>{a.value=n},o=l(null);export{a,l as b,o as c};
