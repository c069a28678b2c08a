/* The engine for C++17: tasks own their callables, and an exception cancels its tree and is thrown
 * again from update. See docs/building.md. */
#ifndef CUELINE_CUELINE_HPP
#define CUELINE_CUELINE_HPP

#include <cueline/cueline.h>
#include <cueline/inspect.h>

#include <cstdlib>
#include <exception>
#include <functional>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define CQ_EXCEPTIONS 1
#else
#define CQ_EXCEPTIONS 0
#endif

namespace cq
{

/* As a default argument, this is the caller's file and line. */
struct source : cq_source {
    source(const char *in = __builtin_FILE(), int at = __builtin_LINE()) : cq_source{in, at}
    {
    }
    source(cq_source place) : cq_source(place)
    {
    }
};

/* A tree that has not been queued. It takes over one from the C builders; an empty one is left out.
 */
class [[nodiscard]] task
{
  public:
    task(cq_task *built = nullptr) noexcept : tree(built)
    {
    }
    task(task &&other) noexcept : tree(other.release())
    {
    }
    task &operator=(task other) noexcept
    {
        std::swap(tree, other.tree);
        return *this;
    }
    ~task()
    {
        cq_task_free(tree);
    }

    /* For a C function that takes the tree. */
    cq_task *release() noexcept
    {
        return std::exchange(tree, nullptr);
    }

  private:
    cq_task *tree;
};

/* ---- Exceptions, which must not pass through the engine ---- */

namespace detail
{

/* A queue's exceptions, oldest first, are a list in its extension of this tag. */
CQ_API inline const char thrown_tag = 0;

struct thrown {
    std::exception_ptr exception;
    thrown *next;
};

inline thrown *oldest_thrown(cq_queue *queue) noexcept
{
    return static_cast<thrown *>(cq_extension(queue, &thrown_tag));
}

inline size_t count_thrown(cq_queue *queue) noexcept
{
    size_t count = 0;
    for (const thrown *one = oldest_thrown(queue); one; one = one->next)
        count++;
    return count;
}

inline void keep_exception(cq_queue *queue) noexcept
{
    thrown *last = oldest_thrown(queue);
    while (last && last->next)
        last = last->next;
    thrown *added = new (std::nothrow) thrown{std::current_exception(), nullptr};
    if (added && last) {
        last->next = added;
    } else if (!added || !cq_set_extension(queue, &thrown_tag, added)) {
        delete added;
        cq_run(queue, cq_invalid_at(source(), nullptr)); /* cq_error then says "out of memory" */
    }
}

inline std::exception_ptr take_exception(cq_queue *queue) noexcept
{
    thrown *oldest = oldest_thrown(queue);
    if (!oldest)
        return nullptr;
    std::exception_ptr exception = oldest->exception;
    cq_set_extension(queue, &thrown_tag, oldest->next);
    delete oldest;
    return exception;
}

inline void cancel_tree(cq_queue *queue, cq_id id) noexcept
{
    cq_info info{};
    info.size = sizeof info;
    while (cq_inspect(queue, id, &info) && info.parent.bits)
        id = info.parent;
    cq_cancel(queue, id);
}

/* Runs a task's callback. After an exception, its result is zero. */
template <class Work>
auto guarded(cq_queue *queue, Work work, bool *threw = nullptr) noexcept -> decltype(work())
{
#if CQ_EXCEPTIONS
    try {
        return work();
    } catch (...) {
        keep_exception(queue);
    }
    if (threw)
        *threw = true;
    cancel_tree(queue, cq_current(queue));
    return decltype(work())();
#else
    (void)queue, (void)threw;
    return work();
#endif
}

} // namespace detail

/* ---- Entities ---- */

namespace detail
{

/* Whether the type only refers to an entity, so that its own address is not the entity's. */
template <class Type, class = void> inline constexpr bool has_arrow = std::is_pointer_v<Type>;
template <class Type>
inline constexpr bool has_arrow<Type, std::void_t<decltype(std::declval<Type &>().operator->())>> =
    true;

template <class Type, class = void> inline constexpr bool is_handle = has_arrow<Type>;
template <class Type>
inline constexpr bool is_handle<Type, std::void_t<typename Type::element_type>> = true;
template <class Type> inline constexpr bool is_handle<std::reference_wrapper<Type>> = true;

template <class Entity> const void *address_of_entity(const Entity &entity) noexcept
{
    static_assert(!is_handle<Entity>,
                  "give the entity itself, not a pointer or a smart pointer to it");
    return std::addressof(entity);
}

} // namespace detail

/* ---- The queue ---- */

/* A queue that something else owns, such as a stage's. It converts for the C functions. */
class queue_ref
{
  public:
    queue_ref(cq_queue *queue) noexcept : raw(queue)
    {
    }
    operator cq_queue *() const noexcept
    {
        return raw;
    }

    /* Lets all the time pass, then throws the oldest exception that a callable has thrown. */
    void update(double seconds) const
    {
        cq_update(raw, seconds);
        if (cq_current(raw).bits) /* the engine has refused an update from a callback */
            return;
        if (std::exception_ptr exception = detail::take_exception(raw))
            std::rethrow_exception(exception);
    }

    /* clang-format off */
    cq_id add(task tree) const noexcept { return cq_add(raw, tree.release()); }
    cq_id run(task tree) const noexcept { return cq_run(raw, tree.release()); }
    void clear() const noexcept { cq_clear(raw); }
    double now() const noexcept { return cq_now(raw); }
    const char *error() const noexcept { return cq_error(raw); }
    void clear_error() const noexcept { cq_clear_error(raw); }

    /* These two allow for exceptions that update has yet to throw, so that a loop loses none. */
    size_t count() const noexcept { return cq_count(raw) + detail::count_thrown(raw); }
    double next_due() const noexcept { return detail::oldest_thrown(raw) ? 0 : cq_next_due(raw); }

    /* As of now(), even in mid-tween. */
    float value(const float &target) const noexcept { return cq_value(raw, &target); }
    double value(const double &target) const noexcept { return cq_value_double(raw, &target); }
    int value(const int &target) const noexcept { return cq_value_int(raw, &target); }

    void press(int key) const noexcept { cq_press(raw, key); }
    void signal(const char *name) const noexcept { cq_signal(raw, name); }

    cq_id find(const char *name) const noexcept { return cq_find(raw, name); }
    cq_id current() const noexcept { return cq_current(raw); }
    bool started(cq_id id) const noexcept { return cq_started(raw, id); }
    bool finished(cq_id id) const noexcept { return cq_finished(raw, id); }
    void cancel(cq_id id) const noexcept { cq_cancel(raw, id); }
    void skip(cq_id id) const noexcept { cq_skip(raw, id); }
    void finish(cq_id id) const noexcept { cq_finish(raw, id); }
    void pause(cq_id id) const noexcept { cq_pause(raw, id); }
    void resume(cq_id id) const noexcept { cq_resume(raw, id); }
    void speed(cq_id id, double factor) const noexcept { cq_speed(raw, id, factor); }
    /* clang-format on */

    /* Cancels what is bound to the entity, and the tweens of its members. Through a reference to a
     * base class, it covers only that base. */
    template <class Entity> void forget(const Entity &entity) const noexcept
    {
        cq_forget(raw, detail::address_of_entity(entity), sizeof entity);
    }
    void forget(const void *memory, size_t size) const noexcept
    {
        cq_forget(raw, memory, size);
    }

  protected:
    cq_queue *raw;
};

/* A queue that has been moved from can only be assigned to or destroyed. */
class queue : public queue_ref
{
  public:
    queue() : queue_ref(cq_queue_new())
    {
#if CQ_EXCEPTIONS
        if (!raw)
            throw std::bad_alloc();
#else
        if (!raw)
            std::abort();
#endif
    }
    queue(queue &&other) noexcept : queue_ref(std::exchange(other.raw, nullptr))
    {
    }
    queue &operator=(queue other) noexcept
    {
        std::swap(raw, other.raw);
        return *this;
    }

    /* Exceptions that no update has thrown yet are dropped. */
    ~queue()
    {
        if (!raw)
            return;
        clear(); /* a stop hook may throw, too */
        while (detail::take_exception(raw))
            continue;
        cq_queue_free(raw);
    }
};

/* ---- Builders that take callables. A callable takes nothing, or a queue_ref. ---- */

namespace detail
{

template <class State> void destroy(void *state) noexcept
{
    delete static_cast<State *>(state);
}

/* `build` makes a task that borrows the state, and a wrap around it then owns the state. */
template <class State, class Build>
task owning(source place, cq_kind kind, State state, Build build)
{
    State *owned = new (std::nothrow) State(std::move(state));
    if (!owned)
        return cq_invalid_at(place, nullptr);
    kind.destroy = destroy<State>;
    return cq_wrap_at(place, &kind, owned, build(owned));
}

template <class Callable> decltype(auto) invoke(cq_queue *queue, void *callable)
{
    if constexpr (std::is_invocable_v<Callable &>)
        return (*static_cast<Callable *>(callable))();
    else
        return (*static_cast<Callable *>(callable))(queue_ref(queue));
}

template <class Action> void act(cq_queue *queue, void *action) noexcept
{
    guarded(queue, [&] { (void)detail::invoke<Action>(queue, action); });
}

template <class Test> bool ask(cq_queue *queue, void *test) noexcept
{
    return guarded(queue, [&] { return static_cast<bool>(detail::invoke<Test>(queue, test)); });
}

template <class Builder> cq_task *build(cq_queue *queue, void *builder) noexcept
{
    return guarded(queue, [&] { return task(detail::invoke<Builder>(queue, builder)).release(); });
}

} // namespace detail

template <class Action> task call(Action action, source place = {})
{
    return detail::owning(place, {}, std::move(action), [&](void *owned) {
        return cq_call_at(place, nullptr, detail::act<Action>, owned);
    });
}

template <class Test> task until(Test test, source place = {})
{
    return detail::owning(place, {}, std::move(test), [&](void *owned) {
        return cq_until_at(place, nullptr, detail::ask<Test>, owned);
    });
}

template <class Test> task if_else(Test test, task then, task otherwise, source place = {})
{
    return detail::owning(place, {}, std::move(test), [&](void *owned) {
        return cq_if_at(place, nullptr, detail::ask<Test>, owned, then.release(),
                        otherwise.release());
    });
}

template <class Test> task if_(Test test, task then, source place = {})
{
    return cq::if_else(std::move(test), std::move(then), nullptr, place);
}

template <class Test> task while_(Test test, task pass, source place = {})
{
    return detail::owning(place, {}, std::move(test), [&](void *owned) {
        return cq_while_at(place, nullptr, detail::ask<Test>, owned, pass.release());
    });
}

/* The builder returns a task. */
template <class Builder> task lazy(Builder builder, source place = {})
{
    return detail::owning(place, {}, std::move(builder), [&](void *owned) {
        return cq_lazy_at(place, nullptr, detail::build<Builder>, owned);
    });
}

/* ---- Kinds of your own ---- */

/* Derive from this, and hide the hooks that you need. They are those of a cq_kind. */
struct kind {
    static constexpr const char *name = nullptr;

    /* clang-format off */
    void start(queue_ref) {}
    bool step(queue_ref, double /* elapsed */) { return false; }
    void stop(queue_ref, cq_ending) {}
    void describe(cq_description &) const noexcept {} /* it must not throw */
    /* clang-format on */
};

namespace detail
{

template <class Kind> cq_kind hooks_of() noexcept
{
    static_assert(std::is_base_of_v<kind, Kind>, "derive it from cq::kind");
    cq_kind hooks{};
    hooks.name = Kind::name;
    hooks.start = [](cq_queue *queue, void *state) {
        guarded(queue, [&] { static_cast<Kind *>(state)->start(queue_ref(queue)); });
    };
    /* A task with no step of its own is not polled. */
    if constexpr (!std::is_same_v<decltype(&Kind::step), decltype(&kind::step)>) {
        hooks.step = [](cq_queue *queue, void *state, double elapsed) -> bool {
            return guarded(
                queue, [&] { return static_cast<Kind *>(state)->step(queue_ref(queue), elapsed); });
        };
    }
    hooks.stop = [](cq_queue *queue, void *state, cq_ending ending) {
        guarded(queue, [&] { static_cast<Kind *>(state)->stop(queue_ref(queue), ending); });
    };
    hooks.describe = [](const cq_queue *, void *state, cq_description *description) noexcept {
        static_cast<Kind *>(state)->describe(*description);
    };
    hooks.destroy = destroy<Kind>;
    return hooks;
}

} // namespace detail

template <class Kind> task custom(Kind state, source place = {})
{
    const cq_kind hooks = detail::hooks_of<Kind>();
    Kind *owned = new (std::nothrow) Kind(std::move(state));
    return owned ? cq_custom_at(place, &hooks, owned) : cq_invalid_at(place, nullptr);
}

template <class Kind> task wrap(Kind state, task inner, source place = {})
{
    return detail::owning(place, detail::hooks_of<Kind>(), std::move(state),
                          [&](void *) { return inner.release(); });
}

/* ---- Waits ---- */

inline task delay(double seconds, source place = {})
{
    return cq_delay_at(place, seconds);
}

inline task key(int which, source place = {})
{
    return cq_key_at(place, which);
}

inline task wait(const char *signal, source place = {})
{
    return cq_wait_at(place, signal);
}

/* ---- Groups and loops ---- */

namespace detail
{

/* A default argument cannot follow a pack, so a group's first argument notes the file and line. */
struct first_children {
    first_children(task child, source at = {}) : one(std::move(child)), place(at)
    {
    }
    first_children(cq_task *child, source at = {}) : one(child), place(at)
    {
    }
    first_children(std::vector<task> all, source at = {}) : many(std::move(all)), place(at)
    {
    }

    task one;
    std::vector<task> many;
    source place;
};

template <class... Tasks>
task group(cq_task *(*make)(cq_source, cq_task *const *), first_children first, Tasks... rest)
{
    cq_task *const listed[] = {first.one.release(), CQ_END};
    cq_task *made = make(first.place, listed);
    for (task &child : first.many)
        made = cq_append_at(first.place, made, child.release());
    ((made = cq_append_at(first.place, made, task(std::move(rest)).release())), ...);
    return made;
}

} // namespace detail

/* Each takes tasks, or a std::vector of them. */
template <class... Tasks> task seq(detail::first_children first, Tasks... rest)
{
    return detail::group(cq_seq_at, std::move(first), std::move(rest)...);
}

template <class... Tasks> task par(detail::first_children first, Tasks... rest)
{
    return detail::group(cq_par_at, std::move(first), std::move(rest)...);
}

template <class... Tasks> task race(detail::first_children first, Tasks... rest)
{
    return detail::group(cq_race_at, std::move(first), std::move(rest)...);
}

/* clang-format off */
inline task seq(source place = {}) { return cq_seq_at(place, nullptr); }
inline task par(source place = {}) { return cq_par_at(place, nullptr); }
inline task race(source place = {}) { return cq_race_at(place, nullptr); }
/* clang-format on */

inline task append(task group, task child, source place = {})
{
    return cq_append_at(place, group.release(), child.release());
}

inline task repeat(double passes, task pass, source place = {})
{
    return cq_repeat_at(place, passes, pass.release());
}

inline task forever(task pass, source place = {})
{
    return cq_forever_at(place, pass.release());
}

inline task named(const char *name, task inner, source place = {})
{
    return cq_named_at(place, name, inner.release());
}

inline task from(const char *name, task inner, source place = {})
{
    return cq_from_at(place, name, inner.release());
}

/* queue.forget(entity) cancels the task. */
template <class Entity> task bind(Entity &entity, task inner, source place = {})
{
    return cq_bind_at(place, detail::address_of_entity(entity), inner.release());
}

/* ---- Tweens ---- */

/* An easing converts to this: tween(x, 10, 1, CQ_OUT_BACK), or options(CQ_OUT_BACK).relative(). */
class options
{
  public:
    options(cq_ease ease = CQ_LINEAR) noexcept
    {
        chosen.size = sizeof chosen;
        chosen.ease = ease;
    }
    options &relative() noexcept
    {
        chosen.relative = true;
        return *this;
    }
    options &angle(double full_turn) noexcept
    {
        chosen.angle = full_turn;
        return *this;
    }
    /* The curve must not throw, and its data is borrowed. */
    options &curve(cq_curve *function, void *data = nullptr) noexcept
    {
        chosen.curve = function;
        chosen.curve_data = data;
        return *this;
    }
    operator const cq_tween_options *() const noexcept
    {
        return &chosen;
    }

  private:
    cq_tween_options chosen{};
};

inline task tween(float &value, double to, double seconds, options how = {}, source place = {})
{
    return cq_tween_at(place, &value, to, seconds, how);
}

inline task tween(double &value, double to, double seconds, options how = {}, source place = {})
{
    return cq_tween_double_at(place, &value, to, seconds, how);
}

inline task tween(int &value, double to, double seconds, options how = {}, source place = {})
{
    return cq_tween_int_at(place, &value, to, seconds, how);
}

inline task tween_xy(float *xy, double x, double y, double seconds, options how = {},
                     source place = {})
{
    return cq_tween_xy_at(place, xy, x, y, seconds, how);
}

inline task tween_n(float *values, size_t count, const float *to, double seconds, options how = {},
                    source place = {})
{
    return cq_tween_n_at(place, values, count, to, seconds, how);
}

/* For an array, which gives the count: tween_n(position, {1, 2, 3}, 0.5). */
template <size_t Count>
task tween_n(float (&values)[Count], const float (&to)[Count], double seconds, options how = {},
             source place = {})
{
    return cq_tween_n_at(place, values, Count, to, seconds, how);
}

inline task chase(float *values, size_t count, const float *target, double seconds,
                  options how = {}, source place = {})
{
    return cq_chase_at(place, values, count, target, seconds, how);
}

inline task tween_rgba(uint8_t *rgba, uint32_t to, double seconds, options how = {},
                       source place = {})
{
    return cq_tween_rgba_at(place, rgba, to, seconds, how);
}

/* The setter takes a double. It is the tween's target, so no other tween takes over from it. */
template <class Setter>
task tween_call(Setter setter, double from, double to, double seconds, options how = {},
                source place = {})
{
    /* The engine does not give a setter its queue, so a hook notes it. */
    struct state {
        Setter setter;
        cq_queue *queue;
        bool threw; /* the cancel that follows would call it once more */
    };
    cq_kind hooks{};
    hooks.start = [](cq_queue *queue, void *owned) { static_cast<state *>(owned)->queue = queue; };
    cq_setter *set = [](void *owned, double value) {
        state &own = *static_cast<state *>(owned);
        auto set_value = [&] { (void)own.setter(value); };
        if (!own.threw)
            detail::guarded(own.queue, set_value, &own.threw);
    };
    return detail::owning(place, hooks, state{std::move(setter), nullptr, false}, [&](void *owned) {
        return cq_tween_call_at(place, set, owned, from, to, seconds, how);
    });
}

} // namespace cq

#undef CQ_EXCEPTIONS

#endif
