theme: minima
plugins: [a]
