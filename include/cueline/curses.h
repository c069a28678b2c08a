/* A stage, drawn into a window of an ncursesw program. See docs/embedding.md. */
#ifndef CUELINE_CURSES_H
#define CUELINE_CURSES_H

#include <cueline/scene.h>

#include <curses.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Fills the window as cq_stage_draw fills a view of its size. It never calls initscr or refresh,
 * and leaves the window's cursor and attributes as they were. It defines only colour pairs that
 * nobody has, from the highest down. False if an argument is NULL or memory has run out. */
CQ_API bool cq_curses_draw(cq_stage *stage, WINDOW *window);

/* The same over what the window holds, as cq_stage_overlay. Cells that the stage leaves alone are
 * not touched. It cannot undo itself, so draw the game again before each call. */
CQ_API bool cq_curses_overlay(cq_stage *stage, WINDOW *window);

/* The key for cq_press, from a result of wget_wch: `function` says that it returned KEY_CODE_YES.
 * After wgetch, pass `key >= KEY_MIN`. Zero for what is no key, such as KEY_RESIZE. */
CQ_API int cq_curses_key(int key, bool function);

#ifdef __cplusplus
}
#endif
#endif
