# Run with cmake -P once the site and the npm package are built. It adds the package to the site, with the three.js
# that three.html draws with.
cmake_minimum_required(VERSION 3.25)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../..)
set(site ${root}/build/web/site)
set(package ${root}/engine/bindings/three)
set(three ${package}/node_modules/three)

file(READ ${package}/package.json manifest)
string(JSON version GET "${manifest}" version)

file(COPY ${package}/dist/three.js ${package}/dist/why.js DESTINATION ${site}/raypick)
file(COPY_FILE ${package}/dist/why.standalone.js ${site}/why.js)
file(COPY_FILE ${root}/build/npm/raypick-${version}.tgz ${site}/raypick.tgz)

file(COPY ${three}/build/three.module.js ${three}/build/three.core.js DESTINATION ${site})
# A browser would download a file with no extension instead of showing it.
file(COPY_FILE ${three}/LICENSE ${site}/three.LICENSE.txt)
