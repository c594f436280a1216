import{d as r}from"/assets/chunk-N46U6X7N.js";import{s as l}from"/assets/chunk-EKGXDOC2.js";var s=i=>r(`/texas-holdem/${i}`,l.value?.publicUrl);export{s as a};
