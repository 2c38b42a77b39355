//go:build !ci && !x11

// Wayland tells a surface which outputs it is on, but GLFW keeps that to itself, and a surface has
// only one listener. So the window gets a child surface of one clear pixel, and we listen to that.

#define _GNU_SOURCE
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wayland-client.h>

static struct wl_compositor *compositor;
static struct wl_subcompositor *subcompositor;
static struct wl_shm *memory;
static struct wl_output *output;

static void offered(void *data, struct wl_registry *registry, uint32_t name, const char *kind, uint32_t version) {
	if (strcmp(kind, wl_compositor_interface.name) == 0) {
		compositor = wl_registry_bind(registry, name, &wl_compositor_interface, 1);
	} else if (strcmp(kind, wl_subcompositor_interface.name) == 0) {
		subcompositor = wl_registry_bind(registry, name, &wl_subcompositor_interface, 1);
	} else if (strcmp(kind, wl_shm_interface.name) == 0) {
		memory = wl_registry_bind(registry, name, &wl_shm_interface, 1);
	}
}

static void withdrawn(void *data, struct wl_registry *registry, uint32_t name) {}

static void entered(void *data, struct wl_surface *surface, struct wl_output *which) { output = which; }

static void left(void *data, struct wl_surface *surface, struct wl_output *which) {
	if (output == which) {
		output = NULL;
	}
}

static const struct wl_registry_listener registry_listener = {.global = offered, .global_remove = withdrawn};
static const struct wl_surface_listener surface_listener = {.enter = entered, .leave = left};

// clear_pixel returns a buffer of one, or NULL.
static struct wl_buffer *clear_pixel(void) {
	const int bytes = 4;
	int file = memfd_create("pixel", MFD_CLOEXEC);
	if (file < 0) {
		return NULL;
	}
	struct wl_buffer *buffer = NULL;
	if (ftruncate(file, bytes) == 0) {
		struct wl_shm_pool *pool = wl_shm_create_pool(memory, file, bytes);
		buffer = wl_shm_pool_create_buffer(pool, 0, 1, 1, bytes, WL_SHM_FORMAT_ARGB8888);
		wl_shm_pool_destroy(pool);
	}
	close(file);
	return buffer;
}

// bind_services waits on a queue of its own, so that the window's events stay in theirs until the app runs.
static void bind_services(struct wl_display *display) {
	struct wl_event_queue *queue = wl_display_create_queue(display);
	struct wl_registry *registry = wl_display_get_registry(display);
	wl_proxy_set_queue((struct wl_proxy *)registry, queue);
	wl_registry_add_listener(registry, &registry_listener, NULL);
	wl_display_roundtrip_queue(display, queue);
	wl_registry_destroy(registry);
}

void watch_output(struct wl_display *display, struct wl_surface *window) {
	bind_services(display);
	struct wl_buffer *pixel = compositor && subcompositor && memory ? clear_pixel() : NULL;
	if (pixel == NULL) {
		return;
	}
	struct wl_surface *child = wl_compositor_create_surface(compositor);
	wl_proxy_set_queue((struct wl_proxy *)child, NULL); // the queue that GLFW reads
	wl_surface_add_listener(child, &surface_listener, NULL);
	wl_subcompositor_get_subsurface(subcompositor, child, window);

	struct wl_region *nowhere = wl_compositor_create_region(compositor);
	wl_surface_set_input_region(child, nowhere);
	wl_region_destroy(nowhere);

	wl_surface_attach(child, pixel, 0, 0);
	wl_surface_commit(child); // it shows with the window's next frame
}

struct wl_output *watched_output(void) { return output; }
