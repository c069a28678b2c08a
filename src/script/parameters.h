/* The types of a command's arguments and options, and how each is read from a word. */
#ifndef CUELINE_SCRIPT_PARAMETERS_H
#define CUELINE_SCRIPT_PARAMETERS_H

#include "commands.h"

/* Into a double. */
extern const cq_parameter_type cq_number_type, cq_seconds_type, cq_period_type, cq_amount_type,
    cq_speed_type, cq_volume_type;

/* Into an int, an enum or a cq_color. */
extern const cq_parameter_type cq_integer_type, cq_depth_type, cq_count_type, cq_size_type,
    cq_burst_type, cq_limit_type, cq_anchor_type, cq_ease_type, cq_effect_type, cq_place_type,
    cq_particles_type, cq_key_type, cq_style_type, cq_color_type;

/* Into a string. */
extern const cq_parameter_type cq_word_type, cq_speaker_type, cq_dialogue_type, cq_art_type,
    cq_file_type, cq_variable_type, cq_node_type, cq_label_type;

extern const cq_parameter_type cq_flag_type, cq_object_type, cq_points_type;

/* Both return false. The second adds the likely word, if there is one. */
CQ_FORMAT(2) bool cq_arguments_refuse(cq_arguments *arguments, const char *format, ...);
bool cq_arguments_refuse_name(cq_arguments *arguments, const char *what, cq_yarn_guess guess);

#endif
