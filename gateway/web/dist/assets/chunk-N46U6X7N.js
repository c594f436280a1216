var n="/tournaments/",e=t=>n+encodeURIComponent(t),r=t=>`${e(t)}/clock`,s=t=>`/texas-holdem/?room=${t}`;var i=(t,o)=>new URL(t,o||location.origin);export{e as a,r as b,s as c,i as d};
