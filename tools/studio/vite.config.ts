import { defineConfig } from 'vite';

// The server writes the HTML itself, and serves exactly two files: studio.js and studio.css.
export default defineConfig({
  logLevel: 'warn',
  publicDir: false,
  esbuild: { legalComments: 'eof' },
  build: {
    outDir: '../../build/studio/page',
    emptyOutDir: true,
    target: 'es2022',
    cssCodeSplit: false,
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
    rollupOptions: {
      input: 'src/main.tsx',
      output: { entryFileNames: 'studio.js', assetFileNames: 'studio[extname]', inlineDynamicImports: true },
      onwarn(warning, warn) {
        // Libraries mark their files "use client", which means nothing without server rendering.
        if (warning.code !== 'MODULE_LEVEL_DIRECTIVE') warn(warning);
      },
    },
  },
});
