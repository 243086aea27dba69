// three.js, which copy_package.cmake puts beside the pages.
export * from "three";
