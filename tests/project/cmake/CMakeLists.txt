# Programs that find an installed Cueline, as tools/release-check builds them.
cmake_minimum_required(VERSION 3.13)
project(Hosts C CXX)

find_package(Cueline 99 QUIET)
if(Cueline_FOUND)
  message(FATAL_ERROR "A version that is too old was accepted.")
endif()
find_package(Cueline QUIET COMPONENTS kitchen)
if(Cueline_FOUND)
  message(FATAL_ERROR "A library that does not exist was found.")
endif()
find_package(Cueline 1.0 REQUIRED COMPONENTS scene script curses remote)

add_executable(host ../host.c ${SCENE})
target_compile_definitions(host PRIVATE CQ_SCENE_NAME=intro)
target_link_libraries(host PRIVATE Cueline::script Cueline::curses Cueline::remote)

add_executable(door ../door.cpp)
target_compile_features(door PRIVATE cxx_std_17)
target_link_libraries(door PRIVATE Cueline::cueline)
