RECIPES = {"auto": ["neural"], **{n: [n] for n in ("gabor", "hull", "geometric", "sift", "neural")}}
