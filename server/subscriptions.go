package server

import (
	"encoding/json"

	"github.com/sourcegraph/jsonrpc2"
)

type filter struct {
	ToolsListChanged bool `json:"toolsListChanged,omitempty"`
}

// subscribed are the params of a notification on a subscription.
type subscribed struct {
	Meta          resultMeta      `json:"_meta"`
	Notifications *filter         `json:"notifications,omitempty"`
	RequestID     json.RawMessage `json:"requestId,omitempty"`
}

// listen stays open until the client cancels it, or the server ends.
func (s *Server) listen(r *request) (any, error) {
	var params struct {
		Notifications *filter `json:"notifications"`
	}
	if err := r.decode(&params); err != nil {
		return nil, err
	}
	if !r.caller.modern || params.Notifications == nil {
		return nil, rpcError(jsonrpc2.CodeInvalidParams,
			"subscriptions/listen needs notifications, and a protocol version in _meta")
	}
	tag := resultMeta{SubscriptionID: r.id}
	r.release() // or old connections would last as long as the subscription
	var changed <-chan struct{}
	if params.Notifications.ToolsListChanged {
		changed = s.nextListChange()
	}
	r.notify("notifications/subscriptions/acknowledged", subscribed{Meta: tag, Notifications: params.Notifications})
	for {
		select {
		case <-changed:
			changed = s.nextListChange()
			r.notify(listChangedMethod, subscribed{Meta: tag})
		case <-r.ctx.Done():
			return nil, s.endSubscription(r)
		case <-s.ending:
			return nil, s.endSubscription(r)
		}
	}
}

// endSubscription sends both endings that the specification asks for, in two
// places: a result, and a cancellation.
func (s *Server) endSubscription(r *request) error {
	open := false
	r.whileOpen(func() { open = true })
	if !open {
		return nil
	}
	result := r.base()
	result.Meta.SubscriptionID = r.id
	if err := r.conn.Reply(r.ctx, jsonrpc2.ID{Num: r.serial}, result); err != nil {
		return err
	}
	params := subscribed{Meta: resultMeta{SubscriptionID: r.id}, RequestID: r.id}
	return r.conn.Notify(r.ctx, "notifications/cancelled", params)
}
